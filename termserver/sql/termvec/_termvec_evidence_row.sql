-- What speaks for and against a term. `features` is in the order of FEATURES in models/termvec/ranker.py.
create or replace view _termvec_evidence_row as
select null::integer as concept_id,
       null::integer as term_id,
       null::double precision as score,
       null::vector as features,
       null::jsonb as marks,
       null::boolean as is_loose,
       null::_termvec_alignment_row as alignment
where false;
