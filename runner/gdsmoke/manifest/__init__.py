"""The manifest: its keys, its checks, and the plain model that the rest works with."""
