"""The worker process, and the job functions that it runs."""
