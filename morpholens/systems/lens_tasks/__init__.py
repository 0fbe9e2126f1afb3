"""`lens` beyond word inflection: clauses, reinflection and analysis, each recast as work for its transducer."""
