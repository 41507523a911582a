"""What makes the book: text, figures, the ledger and the build. Not a public interface."""
