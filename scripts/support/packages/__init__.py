"""A problem as a package for a course's judge, with a file for each judge."""
