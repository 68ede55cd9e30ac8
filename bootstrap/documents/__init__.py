"""Files and pages become documents, and documents become sentences."""
