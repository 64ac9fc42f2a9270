"""What is known: typed records, partial dates, the event schema, the workspace and the background index."""
