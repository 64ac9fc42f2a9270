"""Running the extractor over many texts: on this machine's cores or GPU, or on a Ray cluster."""
