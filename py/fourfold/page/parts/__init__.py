"""Tabs, sections and menus. Each module or package here is built into a download of its own."""
