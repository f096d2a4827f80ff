version: 1
read:
  ocr: paddle
  reread: poor
  zoom: 1
  language: eng
  refine: []
  tickBoxes: true
extract:
  method: learned
  learner: {}
  fields: {}
schema:
  task: extraction
  fields:
    - id: reference
      name: reference
      kind: text
    - id: buyer
      name: buyer
      kind: group
      fields:
        - id: buyer.name
          name: name
          kind: text
        - id: buyer.email
          name: email
          kind: text
          format: email
    - id: date
      name: date
      kind: date
      format: date
    - id: shipping
      name: shipping
      kind: choice
      choices:
        - road
        - air
    - id: urgent
      name: urgent
      kind: boolean
    - id: items
      name: items
      kind: list
      item:
        id: items[]
        name: item
        kind: group
        fields:
          - id: items[].product
            name: product
            kind: text
          - id: items[].quantity
            name: quantity
            kind: number
            type: integer
          - id: items[].price
            name: price
            kind: number
            type: number
    - id: total
      name: total
      kind: number
      type: number
  classes: []
learned:
  relations:
    file: ae01e4a98179c9a529c88cf6edf74d0a92d0345b9b06d22b1baad165c0512037
    summary:
      - total = sum(items[].price) (held in 10 of 10 labelled documents).
      - Two fields are not read from the same words, unless their labels have shared words.
  fields:
    reference:
      file: e7367275b5e32ba660e2f50e48bcc9a67bb1127329b75d7c7f2a94721fd5e75f
      summary:
        - Looks for a code with digits in it. 10 of 10 labelled values were found in their documents.
        - It usually comes right after “Stamp”, or comes early in the document.
        - Written as printed.
    buyer.name:
      file: c9dbeede59dbd9ca3f5460b2aa8d62aafe053ef44b618db5e26ac07f7b42933a
      summary:
        - Looks for a run of words. 10 of 10 labelled values were found in their documents.
        - It usually follows words like the field's name, or is like a labelled value, or has the shape of the
          labelled values.
        - Written as printed.
        - In scans, takes the labels' spelling for 7 known values.
    buyer.email:
      file: e817725db1b7eb77f74914cf27f7718b5db52468056036586fecd2eefc4ecd47
      summary:
        - Looks for a run of words. 10 of 10 labelled values were found in their documents.
        - It usually is on the first page, or is like a labelled value, or stands as it did in labelled
          documents of this layout.
        - Written as printed.
        - In scans, takes the labels' spelling for 7 known values.
    date:
      file: 1ca748e614f3855ba6144b5367ace7144c89ff09aee7b00a3617cabf0f3ccebb
      summary:
        - Looks for a date. 10 of 10 labelled values were found in their documents.
        - It usually follows words like the field's name, or is the first of its kind in the document.
        - Written as YYYY-MM-DD.
    shipping:
      file: 426de1c4f4989ccbb0236fb49c4b2e980e55f3bb4d4b8274709e62eb61600cac
      summary:
        - Read from a tick box, from the answer's own words, or from the document's wording, as 10 labels
          showed.
    urgent:
      file: b22daaaf623d46d0ca36604a90b1c86d9f425cd90e29703abcab58e1b5ca51c5
      summary:
        - Read from a tick box, from the answer's own words, or from the document's wording, as 10 labels
          showed.
    items:
      file: 8da154e8b108e6c01fbd3faa9987db0bc00749e65bad1151eb60b7c6c020b94e
      summary:
        - Looks for rows. 29 of 29 labelled rows were found in their documents.
        - "product: text, under “Product”."
        - "quantity: a number, under “Quantity”."
        - "price: a number, under “Price”."
    total:
      file: a159fb1fb9bf89930f1e9f77d17f5189f1b1b166d159fd04cfc99b50890edacf
      summary:
        - Looks for a number. 10 of 10 labelled values were found in their documents.
        - It usually follows words like the field's name, or is the largest amount beside the field's name.
