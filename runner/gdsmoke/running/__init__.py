"""From a manifest to jobs, and from one job to its result."""
