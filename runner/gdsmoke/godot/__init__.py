"""What the harness knows about the engine and its projects."""
