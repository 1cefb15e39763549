"""Reports as escaped HTML, SVG or text. Pure functions, shared by the page, exports and the build."""
