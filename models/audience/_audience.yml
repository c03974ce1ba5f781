models:
  - name: demographics_people
    description: >
      One row per visitor, with a column per class: the declared value where there is one, else the score corrected
      for who registers or to a survey.

  - name: demographics_segment_rules
    description: >
      One row per segment and class in it. Every row says whether being under 18 can be learnt on this site, and so who
      may be a member.

  - name: demographics_segment_candidates
    description: One row per visitor and segment that they may belong to, and whether they may be advertised to.

  - name: demographics_segment_curves
    description: >
      One row per segment and threshold: reach and precision, which is corrected by how held-out users fared.
      `is_chosen` marks the lowest threshold that meets the segment's precision.

  - name: demographics_period_sums
    description: >
      One row per period, measure, class, and category or value of a dimension: its visitors' probabilities, summed and
      rounded. Rows with no dimension are the whole site's.

  - name: demographics_page_audiences
    description: >
      One row per page and class: the share among its readers, blended with an estimate from its content.

  - name: demographics_gender_age_classes
    description: >
      One row per pair of a gender and an age group, numbered after the model's own classes.

  - name: demographics_site_sums
    description: >
      One row per period, measure and class: the probabilities of all visitors, summed and rounded.

  - name: demographics_dimension_sums
    description: >
      One row per period, class, and category or value of a dimension: the probabilities of its visitors, summed and
      rounded.

  - name: demographics_segment_errors
    description: >
      One row per segment and percent of probability: how many held-out users truly belong (`hits`), and how many their
      probabilities predict. Like a member, a user counts only if their most probable classes are the segment's.

  - name: demographics_current_labels
    description: >
      One row per user and attribute with a label today. `is_new` if the committed model was not trained on it.

  - name: demographics_new_label_skill
    description: >
      One row per attribute: the skill on labels that are new since training, and the skill to expect if those users'
      probabilities were exactly calibrated.
