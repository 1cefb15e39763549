"""The page: state, links and a thin layer over the DOM. Runs on MicroPython."""
