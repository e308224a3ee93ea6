-- termvec's answer: exact names, the best concept for each meaning of an abbreviation and for each part of
-- a composite phrase, and then the other concepts in their order.
create or replace function _termvec_map(model stored_model, phrase text, k integer, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
declare
    exact _candidate_row[] := _termvec_exact(model, phrase, allowed);
    expansion _termvec_expansion_row;
    whole _termvec_phrase_row;
    ranked _candidate_row[];
    meanings _candidate_row[] := '{}';
    parts _candidate_row[];
    flags text[] := '{}';
    is_one_word boolean := strpos(btrim(phrase), ' ') = 0;
begin
    if cardinality(exact) >= k and not (is_one_word and length(btrim(phrase)) <= 6) then
        return _termvec_decide(exact, '{}', k);
    end if;

    for expansion in select * from _termvec_expansions(model, phrase) loop
        if ranked is null then
            whole := _termvec_encode(model, expansion.tokens);
            ranked := _termvec_rank(model, whole, k, allowed);
            meanings := ranked[:1];
        else
            meanings := meanings || _termvec_rank(model, _termvec_encode(model, expansion.tokens), 1, allowed);
            flags := '{abbreviation}';
        end if;
    end loop;
    if not expansion.is_sure then
        flags := '{abbreviation}';
    end if;
    if cardinality(meanings) > 1 then
        meanings := array(
            select (m.concept_id, m.term_id, m.score, m.confidence / cardinality(meanings), m.decision, m.flags)::_candidate_row
            from unnest(meanings) with ordinality m
            order by round(m.score::numeric, 1) desc, m.ordinality);
    end if;

    if exact <> '{}' then
        if not is_one_word or expansion.abbreviations = '{}' or length(btrim(phrase)) > 6 then
            flags := '{}';
        elsif flags = '{}' and meanings[1].concept_id = exact[1].concept_id then
            exact[1].flags := array_remove(exact[1].flags, 'abbreviation');  -- Its one known meaning agrees.
        else
            flags := '{abbreviation}';
        end if;
    elsif not _termvec_is_near(whole, meanings[1]) then
        return '{}';
    elsif meanings[1].flags = '{}' then
        meanings[1].flags := _termvec_last_checks(model, phrase, whole, meanings[1].term_id);
    elsif meanings[1].flags && '{composite,unexplained_words}' and cardinality(_termvec_parts(phrase)) between 2 and 6 then
        flags := flags || '{composite}';
        if k > 1 then
            parts := array(
                select r
                from unnest(_termvec_parts(phrase)) as part,
                     unnest(_termvec_rank(model, _termvec_likeliest(model, part), 1, allowed)) r
                where r.score > 0.6);
        end if;
    end if;

    if cardinality(ranked) < k then
        ranked := ranked || array(
            select (n.concept_id, n.term_id, n.score, 0, 'review', '{}')::_candidate_row
            from _nearest_terms(model, whole.embedding::halfvec, allowed, 40, k, 'cosine') n);
    end if;
    return _termvec_decide(exact || meanings || parts || ranked, flags, k);
end
$$;
