"""The seed manager, its store and its queue."""
