version: 1
read:
  ocr: paddle
  reread: poor
  zoom: 1
  language: eng
  refine: []
  tickBoxes: false
split:
  method: cues
  threshold: 0.5
classify:
  method: names
  laterPages: 0.4
  wordParts: false
  noneBelow: 0.13
schema:
  task: splitting
  fields: []
  classes:
    - id: order
      name: order
      fields: []
    - id: letter
      name: letter
      fields: []
learned:
  fields: {}
