-- termvec's answer: exact names, the best concept for each meaning of an abbreviation and for each part of
-- a composite phrase, and then the other concepts in their order.
create or replace function _termvec_map(model stored_model, phrase text, k integer, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
declare
    exact _candidate_row[] := _termvec_exact(model, phrase, allowed);
    may_be_acronym boolean := length(btrim(phrase)) <= 6 and btrim(phrase) ~ '^\S+$';
    expansions _termvec_expansion_row[];
    whole _termvec_phrase_row;
    ranked _candidate_row[];
    meanings _candidate_row[];
    parts _candidate_row[];
    flags text[] := '{}';
begin
    if cardinality(exact) < k or may_be_acronym then
        expansions := _termvec_expansions(model, phrase);
        may_be_acronym := may_be_acronym and expansions[1].abbreviations <> '{}';
    end if;
    if cardinality(exact) >= k and not may_be_acronym then
        return _termvec_decide(exact, flags, k);
    end if;

    whole := _termvec_encode(model, expansions[1].tokens);
    ranked := _termvec_rank(model, whole, k, allowed);
    meanings := ranked[:1];
    if cardinality(expansions) > 1 then
        meanings := _termvec_meanings(model, meanings, expansions[2:], allowed);
    end if;
    if (exact = '{}' or may_be_acronym) and (cardinality(expansions) > 1 or not expansions[1].is_sure) then
        flags := '{abbreviation}';
    end if;

    if exact <> '{}' then
        if may_be_acronym and flags = '{}' and meanings[1].concept_id = exact[1].concept_id then
            exact[1].flags := array_remove(exact[1].flags, 'abbreviation');  -- Its one known meaning agrees.
        elsif may_be_acronym then
            flags := '{abbreviation}';
        end if;
    elsif not _termvec_is_near(whole, meanings[1]) then
        return '{}';
    elsif meanings[1].flags = '{}' then
        meanings[1].flags := _termvec_last_checks(model, phrase, whole, meanings[1].term_id);
        if meanings[1].flags <> '{}' then  -- The calibration has not seen these guards.
            meanings[1].confidence := least(meanings[1].confidence, 0.7);
        end if;
    elsif meanings[1].flags && '{composite,unexplained_words}'
        and cardinality(_termvec_parts(phrase)) between 2 and 6
    then
        flags := flags || '{composite}';
        if k > 1 then
            parts := array(
                select best
                from unnest(_termvec_parts(phrase)) as part,
                     unnest(_termvec_rank(model, _termvec_likeliest(model, part), 1, allowed)) as best
                where best.score > 0.6);
        end if;
    end if;

    -- The ranker sees the same terms whatever k is, so that k cannot change the first match.
    if cardinality(ranked) < k then
        ranked := ranked || array(
            select (n.concept_id, n.term_id, n.score, 0, 'review', '{}')::_candidate_row
            from _nearest_terms(model, whole.embedding::halfvec, allowed, 32, k, 'cosine') n);
    end if;
    return _termvec_decide(exact || meanings || parts || ranked, flags, k);
end
$$;
