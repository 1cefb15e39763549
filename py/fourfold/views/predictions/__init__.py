"""The Predictions tab. `frame` runs on the page's main thread, and the other modules in its worker."""
