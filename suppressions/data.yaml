# Data that an app carries, and that is the same for any app.
version: 1
rules:
  - id: data/code-table
    reason: One row of a long table of languages, countries or letters. No suite has a journey for each.
    pattern:
      - variable: "*"
        holds: codes
        spreads: false
      - property: "*"
        holds: codes
        spreads: false
    examples:
      - |
        export const languages = [
          'aa', 'ab', 'ae', 'af', 'ak', 'am', 'an', 'ar', 'as', 'av', 'ay', 'az', 'ba', 'be', 'bg', 'bi', 'bm', 'bn', 'bo', 'br',
          'bs', 'ca', 'ce', 'ch', 'co', 'cr', 'cs', 'cu', 'cv', 'cy', 'da', 'de', 'dv', 'dz', 'ee', 'el', 'en', 'eo', 'es', 'pt-BR', // here
        ];
    nearMisses:
      - |
        export const shipsTo = [
          'DK', 'FI', 'NO', 'SE', // here
        ];
