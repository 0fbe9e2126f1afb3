"""Where data comes from: pins, downloads and readers."""
