"""The checks, call generators and adapter that put the rules under gdsmoke. A package per system."""
