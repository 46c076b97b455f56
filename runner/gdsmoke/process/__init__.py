"""Owns processes: deadlines, output, what they leave behind, and the differences between platforms."""
