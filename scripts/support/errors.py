"""The failures that a script reports in one line."""


class ScriptError(Exception):
    """A reason why a script cannot do its job, worded for its user."""


class MissingTool(ScriptError):
    """A compiler or another program that is not installed."""

    def __init__(self, tool: str) -> None:
        super().__init__(f"cannot find {tool}; install it, or add its folder to PATH")
        self.tool = tool
