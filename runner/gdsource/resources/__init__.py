"""The text syntax of resources, scenes and settings, with the values that the engine gives it."""
