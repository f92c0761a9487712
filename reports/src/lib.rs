//! Plots, tables and pages.
