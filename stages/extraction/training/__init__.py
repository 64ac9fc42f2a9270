"""Training the network. It needs torch, transformers and scipy, but not spaCy."""
