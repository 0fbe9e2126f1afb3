-- No prediction outlives its experiment.
select distinct experiment
from predictions
anti join experiments using (experiment)
