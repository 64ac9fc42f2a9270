"""One module or package for each stage: records in, records out."""
