"""The failures that a script reports without a traceback."""


class ScriptError(Exception):
    """A reason why a script cannot do its job, worded for its user."""

    def __init__(self, message: str, details: str = "") -> None:
        """`message` is one line. `details` are lines to show below it, already safe to print."""
        super().__init__(message)
        self.details = details


class MissingTool(ScriptError):
    """A compiler or another program that is not installed."""

    def __init__(self, tool: str) -> None:
        super().__init__(f"cannot find {tool}; install it, or add its folder to PATH")
        self.tool = tool
