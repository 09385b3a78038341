"""A fitted model as a workbook of ordinary formulas, for someone who has no add-in."""

from xlpls.workbooks.predictor.book import save_predictor, write_predictor

__all__ = ["save_predictor", "write_predictor"]
