-- Candidates, best first, as match rows. No candidate gives the single row `no_match`.
create or replace function _matches(release integer, candidates _candidate_row[])
returns setof _match_row
language plpgsql stable parallel safe rows 5 as $$
declare
    label text := _release_label(release);
begin
    if candidates = '{}' then
        candidates := array[(null, null, null, null, 'no_match', '{}')::_candidate_row];
    end if;
    return query
    select candidate.ordinality::integer, c.code, c.name, c.hierarchy, t.term,
           round(candidate.score::numeric, 4)::double precision,
           round(candidate.confidence::numeric, 4)::double precision,
           candidate.decision, candidate.flags, label
    from unnest(candidates) with ordinality as candidate
    left join stored_concept c on c.release_id = release and c.id = candidate.concept_id
    left join stored_term t on t.release_id = release and t.id = candidate.term_id
    order by candidate.ordinality;
end
$$;
