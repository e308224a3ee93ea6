-- The terms that a phrase is compared with: those of its nearest vectors, best first.
-- Each search is dearer than the last. Once one has come close, anything closer would be among its neighbours.
create or replace function _termvec_near(model stored_model, phrase _termvec_phrase_row, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
declare
    most constant integer := 32;
    glance constant integer := 20;
    very_close constant double precision := 0.9;
    -- In a scope each term found costs a walk past others, so fewer are sought, and the best must be closer.
    first_few integer := case when allowed is null then glance else glance / 2 end;
    close_enough double precision := case when allowed is null then 0.8 else very_close end;
    point halfvec := phrase.embedding;
    near _candidate_row[] := '{}';
    few integer[] := _few_ids(allowed);
    listed integer[];
begin
    if (l2_norm(point) > 0) is not true then
        return near;
    end if;
    if few is null then
        near := _termvec_best_first(array(
            select h from _scan_index(model, point, allowed, first_few, glance) h
            where allowed is null or h.concept_id <@ allowed), most);
        if near[1].score >= very_close then
            return near;
        end if;
        few := _scannable_ids(allowed);  -- The phrase may lie far from the scope.
    end if;

    -- A rare word's vector lies far from all others, where no walk through the index may come.
    listed := coalesce(few, _termvec_namesakes(model, phrase.words, allowed));
    if listed <> '{}' then  -- Only `few` lists all that is allowed; the namesakes are a part of it.
        near := _termvec_best_first(near || array(
            select h
            from _scan_exactly(model, point, case when few is not null then allowed end, listed, most, 'cosine') h
            where allowed is null or h.concept_id <@ allowed), most);
    end if;
    if few is not null or near[1].score >= close_enough then
        return near;
    end if;

    return _termvec_best_first(near || array(
        select (n.concept_id, n.term_id, n.score, null, null, null)::_candidate_row
        from _nearest_terms(model, point, allowed, most, 1, 'cosine') n), most);
end
$$;
