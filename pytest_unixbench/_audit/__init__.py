"""Test a challenge itself. `checks.audit` is the way in; docs/audit.md says what is checked."""
