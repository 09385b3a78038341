"""The words in which an analysis declares its formulas, tables, findings, sheets and charts."""
