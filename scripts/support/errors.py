class ScriptError(Exception):
    """A reason why a script cannot do its job, worded for its user."""


class MissingTool(ScriptError):
    pass
