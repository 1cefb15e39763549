"""The Python interface. `fourfold` itself hands out these names."""
