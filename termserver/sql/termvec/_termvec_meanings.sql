-- The best concept for each meaning of a phrase, sharing the confidence between them. `best` is that of the
-- likeliest meaning, which stays first unless the terminology suits another clearly better.
create or replace function _termvec_meanings(
    model stored_model, best _candidate_row[], others _termvec_expansion_row[], allowed int4multirange
)
returns _candidate_row[]
language plpgsql stable as $$
declare
    other _termvec_expansion_row;
begin
    foreach other in array others loop
        best := best || _termvec_rank(model, _termvec_encode(model, other.tokens), 1, allowed);
    end loop;
    return array(
        select (m.concept_id, m.term_id, m.score, m.confidence / cardinality(best), m.decision, m.flags)::_candidate_row
        from unnest(best) with ordinality m
        order by round(m.score::numeric, 1) desc, m.ordinality);
end
$$;
