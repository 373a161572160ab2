"""From a table as someone saved it to actual values and predictions."""
