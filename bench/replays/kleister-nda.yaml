# The edits of one run of the built-in agent, written by a model. Each applies to the last kept config, or to `from`.
- title: The search's best
  patch: { extract: { method: learned, fields: { jurisdiction: { learner: { trust: { wording: 2.5 } } } } } }
- title: Capitalize the s after an apostrophe in party
  patch: { finish: { fields: { "party[]": { format: [&apostrophe { replace: ’s, with: ’S }] } } } }
- title: Ask a model for jurisdiction when the learner is in doubt
  patch:
    extract:
      model: { name: small }
      fields:
        jurisdiction:
          method: cascade
          below: 0.3
          description: The state or country whose laws govern the agreement. Its name alone, with ordinary capitals even where the page is in upper case.
    finish: { fields: { jurisdiction: { format: [&underscores { replace: '\s+', with: _ }] } } }
- title: Describe term
  discarded: true
  patch:
    extract:
      fields:
        term:
          {
            description: "Term of this agreement: the period for which it remains in effect, until it will terminate or expire.",
          }
- title: Describe party
  discarded: true
  patch:
    extract:
      {
        fields:
          { party: { description: "The parties by and between whom the agreement is made, company or employee." } },
      }
- title: Read term from the usual clause by a pattern
  patch:
    extract:
      fields:
        term:
          pattern: '(?is)(?:term\s+of\s+this\s+agreement|this\s+agreement\s+(?:shall|will)\s+(?:remain\s+in\s+(?:full\s+force\s+and\s+)?effect|terminate|expire|survive))[^.]{0,80}?\b((?:one|two|three|four|five|six|twelve|eighteen|\d+)\s+(?:\(\d+\)\s+)?(?:years?|months?))'
    finish:
      fields:
        term:
          format:
            - { replace: '^\w+\s+\((\d+)\)', with: $1 }
            - { replace: '(?i)^one\b', with: "1" }
            - { replace: '(?i)^two\b', with: "2" }
            - { replace: '(?i)^three\b', with: "3" }
            - { replace: '(?i)^four\b', with: "4" }
            - { replace: '(?i)^five\b', with: "5" }
            - { replace: '(?i)^six\b', with: "6" }
            - { replace: '(?i)^twelve\b', with: "12" }
            - { replace: '(?i)^eighteen\b', with: "18" }
            - *underscores
- title: Shorten Incorporated in party
  patch:
    { finish: { fields: { "party[]": { format: [*apostrophe, &shorten { replace: _Incorporated$, with: _Inc. }] } } } }
- title: Ask a model for party when the learner is in doubt
  discarded: true
  patch:
    extract:
      fields:
        party:
          method: cascade
          below: 0.5
          description: The companies and people who enter into the agreement, usually two. Not those who only sign for a company. Write each full name in title case, without commas.
    finish:
      { fields: { "party[]": { format: [*apostrophe, *shorten, &commas { replace: ",", with: "" }, *underscores] } } }
- title: The party cascade again, written as the labels are
  from: 7
  patch:
    finish:
      fields:
        party[]:
          format:
            - { case: title }
            - *apostrophe
            - { replace: '[\s_]Incorporated$', with: _Inc. }
            - *commas
            - *underscores
            - { replace: _Llc$, with: _LLC }
            - { replace: _Lp$, with: _LP }
            - { replace: "_(&|And)_", with: _and_ }
- title: Read jurisdiction from the governing-law clause by a pattern
  patch:
    extract:
      fields:
        jurisdiction:
          pattern: '(?is)governed\s+by[^.]{0,120}?laws\s+of\s+the\s+(?:state|commonwealth)\s+of\s+((?:new|north|south|west|rhode)\s+[a-z]+|[a-z]+)'
    finish: { fields: { jurisdiction: { format: [{ case: title }, *underscores] } } }
- title: Ask a model for term when the learner is in doubt
  patch:
    extract:
      fields:
        term:
          {
            method: cascade,
            below: 0.5,
            description: "How long this agreement itself lasts, as digits and a unit, such as 17 weeks.",
          }
- title: Read dates written as the Nth day of a month
  patch:
    extract:
      fields:
        effective_date:
          pattern: '(?is)(?:made|entered\s+into|effective)\s+(?:as\s+of\s+)?(?:the|this)\s+(\d{1,2}\s*(?:st|nd|rd|th)\s+day\s+of\s+[a-z]+,?\s+\d{4})'
    finish:
      fields:
        effective_date:
          format:
            [
              { replace: '(?i)\s*(st|nd|rd|th)\s+day\s+of', with: "" },
              { replace: '\s+', with: " " },
              { date: YYYY-MM-DD },
            ]
- title: Send more party lists to the model
  patch: { extract: { fields: { party: { below: 0.9 } } } }
- title: Keep the term pattern to clauses about the whole agreement
  patch:
    extract:
      fields:
        term:
          pattern: '(?is)(?:term\s+of\s+this\s+agreement|(?:under|[.,;:]|^)\s*this\s+agreement\s+(?:shall|will)\s+(?:remain\s+in\s+(?:full\s+force\s+and\s+)?effect|terminate|expire|survive))[^.]{0,80}?\b((?:one|two|three|four|five|six|twelve|eighteen|\d+)\s+(?:\(\d+\)\s+)?(?:years?|months?))'
