"""`train`: labelled articles in, a model folder out."""
