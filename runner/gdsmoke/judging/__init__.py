"""From a process's output to a transcript, and from the transcript to a verdict."""
