-- The terms that a phrase is compared with: those of its nearest vectors, best first.
create or replace function _termvec_near(model stored_model, phrase _termvec_phrase_row, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
begin
    return array(
        select (n.concept_id, n.term_id, n.score, 0, 'review', '{}')::_candidate_row
        from _nearest_terms(model, phrase.embedding::halfvec, allowed, 32, 1, 'cosine') n);
end
$$;
