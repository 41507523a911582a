format: jb-book
root: book/index
parts:
  - caption: Without a prophet
    chapters:
      - file: notebooks/01-the-game
      - file: notebooks/02-no-prophet
      - file: notebooks/03-self-killing
      - file: notebooks/04-parity
  - caption: With a prophet
    chapters:
      - file: notebooks/05-the-prophet
      - file: notebooks/06-when-to-reveal
      - file: notebooks/07-beliefs
      - file: notebooks/08-the-example
      - file: notebooks/09-claim-2
      - file: notebooks/10-equilibrium
  - caption: Findings
    chapters:
      - file: book/errata
      - file: book/ledger
  - caption: Reference
    chapters:
      - file: book/notation
      - file: book/interface
      - file: book/command
      - file: book/maintaining
      - file: book/publishing
      - file: book/bibliography
