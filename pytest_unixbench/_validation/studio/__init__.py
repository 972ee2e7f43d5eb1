"""AgentStudio's procedures and evaluators."""
