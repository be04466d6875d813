"""The browser interface, and sketches as static pages."""
