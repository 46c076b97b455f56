## Takes the place of each autoload while the project is checked, so that none of them runs.
extends Node
