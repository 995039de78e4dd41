"""The quick route: shortcuts, each of which is exact or claims nothing."""
