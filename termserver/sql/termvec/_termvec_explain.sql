-- `explain_phrase` among the allowed concepts.
create or replace function _termvec_explain(model stored_model, phrase text, allowed int4multirange)
returns table (topic text, detail text)
language plpgsql stable rows 10 as $$
declare
    typed text := coalesce(_checked_length(phrase), '');
    candidates _candidate_row[] := _termvec_map(model, typed, 2, allowed);
    shown _match_row[] := array(select m from _matches(model.release_id, candidates) m);
    expansion _termvec_expansion_row;
    reading _termvec_phrase_row;
    winner _termvec_evidence_row;
    rival _termvec_evidence_row;
begin
    foreach expansion in array _termvec_expansions(model, typed) loop
        reading := _termvec_encode(model, expansion.tokens);
        return query select * from _termvec_describe(reading);
        if winner.term_id is null then
            select * into winner from _termvec_evidence(model, reading, _termvec_near(model, reading, allowed)) e
            where e.term_id = candidates[1].term_id order by e.score desc;
            select * into rival from _termvec_evidence(model, reading, _termvec_near(model, reading, allowed)) e
            where e.term_id = candidates[2].term_id order by e.score desc;
            return query
            select 'not explained', string_agg(w.word, ', ' order by w.ordinality)
            from unnest(reading.words) with ordinality w
            where winner.term_id is not null
              and _termvec_is_unexplained(reading.words[w.ordinality], w.ordinality, winner)
            having count(*) > 0;
        end if;
    end loop;
    if expansion.abbreviations <> '{}' then
        return query values ('written out', array_to_string(expansion.abbreviations, ', '));
    end if;

    return query
    select case m.rank when 1 then 'first' else 'second' end,
           format('%s %s, by "%s"', m.concept_code, m.concept_name, m.matched_term)
    from unnest(shown) m where m.concept_code is not null;
    if _termvec_exact(model, typed, allowed) <> '{}' then
        return query values ('first because', 'the phrase is its name, or an example of it');
    else
        return query
        select 'first because',
               string_agg(format('%s %s', name, to_char(points, 'FMS990.0')), ', ' order by points desc)
        from (
            select model.parameters -> 'features' ->> (f.place::integer - 1) as name,
                   f.weight * (f.own - f.other) as points
            from unnest((model.parameters ->> 'ranking')::vector::real[],
                        winner.features::real[], rival.features::real[])
                with ordinality as f (weight, own, other, place)
        ) as lead
        where abs(points) >= 0.1
        having count(*) > 0;
    end if;
    return query values ('decision', concat_ws(
        ', ', shown[1].decision, 'confidence ' || round(shown[1].confidence::numeric, 2),
        nullif(array_to_string(shown[1].flags, ', '), '')));
end
$$;
