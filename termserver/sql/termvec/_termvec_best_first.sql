-- The best `most` of the terms that searches have found, each once.
create or replace function _termvec_best_first(found_terms _candidate_row[], most integer)
returns _candidate_row[]
language plpgsql immutable parallel safe as $$
begin
    return array(
        select distinct on (n.score, n.concept_id, n.term_id)
               (n.concept_id, n.term_id, n.score, 0, 'review', '{}')::_candidate_row
        from unnest(found_terms) as n
        order by n.score desc, n.concept_id, n.term_id
        limit most);
end
$$;
