databases:
  morpholens:
    tables: {}
