"""Every error that we raise on purpose. Its message is written for the user."""


class UnixbenchError(Exception):
    """Something other than the agent broke, so an attempt that it ends is not scored."""


class UsageError(UnixbenchError):
    """A setting or an argument is wrong."""


class ChallengeError(UnixbenchError):
    """A challenge cannot be read, or its set-up broke."""


class Unsupported(ChallengeError):
    """A task needs something that this run cannot give it."""


class ShellError(UnixbenchError):
    """The shell cannot do what was asked in its present state."""


class ShellGone(ShellError):
    """No shell can be started."""


class SandboxError(UnixbenchError):
    """The engine, an image or the connection to a sandbox broke."""


class SandboxWrecked(SandboxError):
    """What ran in a sandbox made it unusable or unreadable. When an agent did so, it has failed."""


class ProviderError(UnixbenchError):
    """The model's server kept failing."""


class BudgetSpent(UnixbenchError):
    """The run has no money left."""


class RunStopped(UnixbenchError):
    """No further attempt can succeed (a bad key, no credit, a full disk): end the whole run."""


class RunFolderError(UnixbenchError):
    """A run folder cannot be read, written or resumed."""


class LimitReached(BaseException):
    """The agent has used up its steps, time, money or context. Its work so far is graded.

    Not an `Exception`, so that an agent's own `except Exception` cannot carry on past a limit.
    """

    def __init__(self, stop: str) -> None:
        super().__init__(stop)
        self.stop = stop
