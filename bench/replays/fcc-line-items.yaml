# The nine milestones of table 5 in the IDP AutoOpt paper, as DocTune's settings and in our own words.
# `right` is the accuracy that the paper gives for each: the share of cells that the stand-in model gets right.
- title: Baseline
  right: 0.285
  patch: { extract: { method: model, model: { name: large, input: image, linesPerCall: 5000 } } }
- title: Field descriptions
  right: 0.584
  patch:
    extract:
      fields:
        advertiser: { description: The campaign or committee whose advertisements are aired. }
        agency: { description: The firm that buys the air time for the advertiser. }
        property: { description: The station's call sign. }
        tv_address: { description: The station's postal address. }
        product: { description: What is advertised. }
        contract_num: { description: The station's number for the order. }
        flight_from: { description: The first day of the campaign. }
        flight_to: { description: The last day of the campaign. }
        gross_amount: { description: The sum before any commission is taken off. }
        line_items: { description: One row for each line of air time that is bought. }
        line_items[].channel: { description: The station that airs this line. }
        line_items[].program_desc: { description: The programme or time slot. }
        line_items[].program_start_date: { description: The first day of this line. }
        line_items[].program_end_date: { description: The last day of this line. }
        line_items[].sub_amount: { description: What this line costs in all. }
- title: A smaller model, with layout text
  right: 0.71
  patch: { extract: { model: { name: small, input: both, text: layout } } }
- title: A system prompt for the domain
  right: 0.739
  patch: { extract: { model: { system: You read the invoices that television stations send for air time. } } }
- title: Two examples
  right: 0.748
  examples: 2
  patch: {}
- title: Copy values verbatim
  right: 0.772
  patch:
    extract:
      model:
        {
          system: You read the invoices that television stations send for air time. Copy each value exactly as printed.,
        }
- title: No page images
  right: 0.81
  patch: { extract: { model: { input: text } } }
- title: Column headings for the end date
  right: 0.832
  patch:
    extract:
      {
        fields:
          {
            "line_items[].program_end_date":
              { description: "The last day of this line, under a heading such as until." },
          },
      }
- title: Column headings for the description
  right: 0.852
  patch:
    extract:
      {
        fields:
          { "line_items[].program_desc": { description: "The programme or time slot, under a heading such as show." } },
      }
