"""Declares, validates and serves the tables that every gameplay number comes from."""

from gdrules.config.audit import TableAudit
from gdrules.config.catalog import CATALOGS, Catalog
from gdrules.config.columns import Distinct, References, Required
from gdrules.config.database import ConfigDB
from gdrules.config.diagnostic import WHOLE_TABLE, Diagnostic
from gdrules.config.spec import SCHEMA_VERSION, ProgressRow
from gdrules.config.table import Table
from gdrules.config.watcher import TableWatcher
from gdrules.tres import Range

__all__ = [
    "CATALOGS",
    "SCHEMA_VERSION",
    "WHOLE_TABLE",
    "Catalog",
    "ConfigDB",
    "Diagnostic",
    "Distinct",
    "ProgressRow",
    "Range",
    "References",
    "Required",
    "Table",
    "TableAudit",
    "TableWatcher",
]
