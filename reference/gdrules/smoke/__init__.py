"""Puts the rules under gdsmoke, with checks, call generators and an adapter. Each system has a package."""
