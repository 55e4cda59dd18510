# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: the repository excalidraw/excalidraw at 4872083c04
files:
  - packages/excalidraw/analytics.ts
  - packages/excalidraw/actions/action{Align,Canvas,Zindex}.tsx
  - packages/excalidraw/components/hyperlink/Hyperlink.tsx
kinds:
  analytics calls: '^trackEvent\('
  analytics settings: "^trackEvent:"
  invariants: '^invariant\('
