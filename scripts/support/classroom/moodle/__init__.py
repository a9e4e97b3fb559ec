"""Takes marks and letters back to Moodle."""
