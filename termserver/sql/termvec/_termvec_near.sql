-- The terms that a phrase is compared with: those of its nearest vectors, best first.
create or replace function _termvec_near(model stored_model, phrase _termvec_phrase_row, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
declare
    most constant integer := 32;
    glance constant integer := 24;
    close_enough constant double precision := 0.8;
    point halfvec := phrase.embedding;
    near _candidate_row[];
begin
    if (l2_norm(point) > 0) is not true then
        return '{}';
    end if;
    -- A narrow search will do once it has come close: anything closer would be a neighbour of what it found.
    if allowed is null then
        near := array(
            select (n.concept_id, n.term_id, n.score, 0, 'review', '{}')::_candidate_row
            from _scan_index(model, point, null, glance, glance) n
            order by n.score desc, n.concept_id, n.term_id);
        if near[1].score >= close_enough then
            return near;
        end if;
    end if;
    return array(
        select (n.concept_id, n.term_id, n.score, 0, 'review', '{}')::_candidate_row
        from (
            select concept_id, term_id, score from _nearest_terms(model, point, allowed, most, 1, 'cosine')
            union
            -- A rare word's vector lies far from all others, where even a wide search may never come.
            select concept_id, term_id, score
            from _scan_exactly(model, point, null, _termvec_namesakes(model, phrase.words, allowed), most, 'cosine')
        ) as n
        where allowed is null or n.concept_id <@ allowed
        order by n.score desc, n.concept_id, n.term_id
        limit most);
end
$$;
